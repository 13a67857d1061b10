import java.util.function.Predicate;

class Verdicts {
    boolean same(double weight, Boolean isKnown) {
        if (weight > 0 && isKnown) {
            return true;
        }
        return false;
    }

    boolean mirrored(String name, int limit) {
        if (name == null || name.length() > limit) {
            return false;
        } else {
            return true;
        }
    }

    final Predicate<Object> isText = value -> {
        if (!(value instanceof String)) return false;
        return true;
    };
}
