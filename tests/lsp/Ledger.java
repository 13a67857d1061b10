import java.util.List;

public class Ledger {
    public static void main(String[] args) {
        List<Integer> amounts = List.of(120, -45, 0, 3000, -700, 15);
        System.out.println(audit(amounts, 500, true));
        System.out.println(audit(amounts, 50, false));
        System.out.println(heading("debits") + heading("credits") + footer("end"));
    }

    /** Lists what deserves a second look. */
    static String audit(List<Integer> amounts, int limit, boolean strict) {
        StringBuilder report = new StringBuilder();

        // Count the outliers
        int outliers = 0;
        for (int amount : amounts) {
            if (amount > limit || amount < -limit) {
                if (strict) {
                    outliers += 2;
                } else if (amount < 0) {
                    outliers++;
                }
            }
        }
        report.append(outliers).append(" outliers\n");

        // Find the lowest balance
        int balance = 0;
        int lowest = 0;
        for (int amount : amounts) {
            balance += amount;
            if (balance < lowest) {
                if (strict && amount < -limit) {
                    report.append("overdrawn by ").append(amount).append('\n');
                }
                lowest = balance;
            }
        }
        report.append("lowest ").append(lowest).append('\n');

        // List the repeats
        for (int i = 0; i < amounts.size(); i++) {
            for (int j = 0; j < i; j++) {
                if (Math.abs(amounts.get(i)) == Math.abs(amounts.get(j))) {
                    report.append("repeat at ").append(i).append('\n');
                }
            }
        }
        return report.toString();
    }

    static String heading(String title) {
        StringBuilder line = new StringBuilder("== ");
        line.append(title.toUpperCase());
        line.append(' ');
        line.append("-".repeat(20 - title.length()));
        return line + "\n";
    }

    static String footer(String title) {
        StringBuilder line = new StringBuilder("__ ");
        line.append(title.toUpperCase());
        line.append(' ');
        line.append("-".repeat(20 - title.length()));
        return line.toString();
    }

    static int parse(String text) {
        int stage = 0;
        try {
            stage = 1;
            stage = Integer.parseInt(text);
        } catch (NumberFormatException e) {
            return -stage;
        }
        return stage;
    }
}
