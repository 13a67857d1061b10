package nested;

// Move to Pricing: price, rate
class Outer {
    private static final int VAT = 19;

    static class Basket implements java.util.Spliterator.OfInt {
        private int items;

        private static int rate(Kind kind) {
            switch (kind) {
                case FOOD:
                    return 7;
                default:
                    return VAT;
            }
        }

        int price(Kind kind) {
            return items++ * rate(kind) + (hasCharacteristics(SIZED) ? 1 : 0);
        }

        public OfInt trySplit() { return null; }
        public boolean tryAdvance(java.util.function.IntConsumer action) { return false; }
        public long estimateSize() { return items; }
        public int characteristics() { return SIZED; }
    }

    enum Kind { FOOD, OTHER }
}
