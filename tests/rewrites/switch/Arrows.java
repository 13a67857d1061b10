class Arrows {
    record Newer() {}

    void run(String command) {
        if (command.equals("start") || command.equals("go")) {
            System.out.println("starting");
        } else if (command.equals("stop")) {
            System.out.println("stopping");
            System.out.flush();
        } else if ("wait".equals(command)) {
            return;
        } else {
            throw new IllegalArgumentException(command);
        }
    }

    String name(int count) {
        return count == 0 ? "none" : count == 1 ? "one" : count == 2 ? "two" : "many";
    }
}
