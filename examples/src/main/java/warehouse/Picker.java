package warehouse;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

public class Picker {
    public record Line(String product, int quantity, boolean fragile) {}

    public record Order(String id, boolean paid, boolean cancelled, List<Line> lines) {}

    private final Map<String, Integer> stock;
    private final List<String> log = new ArrayList<>();

    public Picker(Map<String, Integer> stock) {
        this.stock = stock;
    }

    public List<String> pick(List<Order> orders) {
        List<String> labels = new ArrayList<>();
        for (Order order : orders) {
            if (order.paid()) {
                if (!order.cancelled()) {
                    List<String> missing = new ArrayList<>();
                    for (Line line : order.lines()) {
                        Integer available = stock.get(line.product());
                        if (available == null || available < line.quantity()) {
                            missing.add(line.product());
                        }
                    }
                    if (!missing.isEmpty()) {
                        log.add(order.id() + " waits for " + String.join(", ", missing));
                        continue;
                    } else {
                        int boxes = 0;
                        for (Line line : order.lines()) {
                            if (line.fragile()) {
                                boxes += line.quantity();
                            } else {
                                if (line.quantity() > 12) {
                                    boxes += (line.quantity() + 11) / 12;
                                } else {
                                    boxes++;
                                }
                            }
                        }
                        for (Line line : order.lines()) {
                            stock.merge(line.product(), -line.quantity(), Integer::sum);
                        }
                        for (int box = 1; box <= boxes; box++) {
                            labels.add(order.id() + " " + box + "/" + boxes);
                        }
                    }
                }
            }
        }
        return labels;
    }

    public List<String> log() {
        return List.copyOf(log);
    }
}
