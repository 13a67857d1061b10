import java.util.List;

class Generics {
    @SuppressWarnings({"unchecked", "deprecation"})
    static <A, B extends List<A>, Unused> A last(final B all, final Object spare) {
        // <<<
        A last = (A) spare;
        for (A item : all) {
            last = item;
        }
        // >>>
        return last;
    }

    static int last(int[] all) {
        return all[all.length - 1];
    }

    void other() {}
}
