class SameBodies {
    int guards(String name, int limit) {
        if (name == null) {
            return 0;
        }
        if (name.isEmpty() || limit < 0) {
            return 0;
        }
        return name.length();
    }

    void arms(int size, boolean isNew) {
        if (size > 9) {
            System.out.println("big");
        } else if (size < 0) {
            System.out.println("unknown"); // ask later
        } else if (isNew) {
            System.out.println("unknown"); // ask later
        } else {
            System.out.println("small");
        }
    }
}
