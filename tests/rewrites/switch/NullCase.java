class NullCase {
    record Pair(int a, int b) {}

    void run(String command, Object value) {
        if ("start".equals(command)) {
            System.out.println(1);
        } else if ("stop".equals(command)) {
            System.out.println(2);
        } else if ("wait".equals(command)) {
            System.out.println(value instanceof Pair(int a, int b) ? a : 3);
        }
    }
}
