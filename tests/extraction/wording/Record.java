class Record {
    int range(Object held, int[] values) {
        int high;
        // <<<
        int low = held instanceof Integer start ? start : 0;
        high = low;
        for (int value : values) {
            low = Math.min(low, value);
            high = Math.max(high, value);
        }
        // >>>
        return high - low;
    }
}
