public class Tally {
    static int score(int[][] rows, boolean strict) {
        int total = 0;
        for (int[] row : rows) {
            int sum = 0;
            for (int cell : row) {
                if (cell > 0) {
                    if (strict && cell % 2 == 0) {
                        sum += cell * 2;
                    } else {
                        sum += cell;
                    }
                }
            }
            total += sum;
        }
        for (int[] row : rows) {
            if (row.length > 2) {
                if (strict) {
                    System.out.println("wide row of " + row.length);
                }
            }
        }
        return total;
    }

    /** Spells out the sign of each number. */
    static String signs(int[] numbers) {
        StringBuilder text = new StringBuilder();
        for (int number : numbers) {
            if (number < 0) {
                text.append("minus ");
            } else {
                text.append("plus ");
            }
        }
        return text.toString();
    }

    public static void main(String[] arguments) {
        System.out.println(score(new int[][] {{1, 2, -3}, {4}}, true));
        System.out.println(signs(new int[] {1, -1}));
    }
}
