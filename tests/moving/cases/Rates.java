package rates;

import java.util.List;
// Collections
import java.util.Map; // NOPMD

// Move to Pricing: rate, label, price, line
class Rates {
  private final double rate;
  private final String label;
  private final List<String> log;

  Rates(double rate, String label, List<String> log) {
    // A rate of zero would make all free.
    this.rate = rate > 0
        ? rate
        : 1; // as agreed
    this.log = log;
    this.label = String.valueOf(label);
  }

  @Deprecated // since the reform
  public double price(double amount) {
    return rate * amount + label.length();
  }

  String heading() {
    return line("rates",
                String.join(" ",
                            log));
  }

  private String line(String left,
                      String right) {
    return Map.of(left, rate) + right;
  }
}
