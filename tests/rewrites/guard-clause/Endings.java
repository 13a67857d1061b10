import java.util.List;

class Endings {
    void endsAMethod(List<String> names) {
        if (names != null && names.size() > 1) { // There is something to compare.
            for (String name : names) {
                if (name.isEmpty()) {
                    System.out.println("empty");
                }
            }
        }
    }

    void endsALoop(int[] counts, double limit) {
        for (int count : counts) {
            if (count >= counts.length || !(limit < 1)) {
                int half = count / 2;

                if (half > 3) {
                    System.out.println(half);
                }
            }
        }
    }

    void nested(Object value, Boolean isWanted) {
        if (value instanceof String text) {
            if (isWanted) {
                for (char letter : text.toCharArray()) {
                    System.out.println("""
                        letter:
                          """ + letter);
                }
            }
        }
    }

    final Runnable endsALambda = () -> {
        if (!Thread.interrupted()) {
            try {
                Thread.sleep(1);
            } catch (InterruptedException e) {
                System.out.println(e);
            }
        }
    };
}
