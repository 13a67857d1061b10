class Hosts extends Exception {
    static boolean a, b;

    static {
        if (a) {
            if (b) System.out.println(1);
        }
    }

    Hosts() {
        super("first");
        if (a) {
            if (b) System.out.println(2);
        }
    }

    record Range(int low, int high) {
        Range {
            if (low > 0) {
                if (high < low) throw new IllegalArgumentException();
            }
        }
    }
}
