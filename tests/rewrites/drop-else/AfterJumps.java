class AfterJumps {
    int chain(String text) {
        if (text == null) {
            throw new IllegalArgumentException();
        } else if (text.isEmpty()) {
            return 0;
        } else {
            // Count the words.
            int words = text.split(" ").length;
            return words;
        }
    }

    void inALoop(int[] counts) {
        for (int count : counts) {
            if (count < 0) continue; // unknown
            else System.out.println(count);
            System.out.flush();
        }
    }

    void bindingStaysInScope(Object[] values) {
        for (Object value : values) {
            if (value == null) {
                continue;
            } else if (!(value instanceof String text)) {
                return;
            } else {
                System.out.println(text);
            }
        }
    }
}
