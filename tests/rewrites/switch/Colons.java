class Colons {
    static final char TIMES = '*';

    int apply(char operator, int a, int b) {
        int result = 0;
        if (operator == '+') {
            result = a + b; // may overflow
        } else if (operator == TIMES || 'x' == operator) {
            int product = a * b;
            result = product;
        } else if (operator == '/') {
            throw new UnsupportedOperationException();
        }
        return result;
    }

    long millis(String unit) {
        return "ms".equals(unit) ? 1L
            : "s".equals(unit) ? 1_000L
            : "min".equals(unit) ? 60_000L
            : "h".equals(unit) ? 3_600_000L
            : -1L;
    }

    int litres(String size) {
        if (size == null) {
            throw new IllegalArgumentException();
        }
        if ("SMALL".equals(size)) {
            return 1;
        } else if ("MEDIUM".equals(size)) {
            return 2;
        } else if ("LARGE".equals(size)) {
            return 5;
        } else {
            return 0;
        }
    }
}
