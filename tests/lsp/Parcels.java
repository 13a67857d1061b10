import java.util.List;

public class Parcels {
    public static void main(String[] args) {
        List<Integer> weights = List.of(2, 0, 35, 12, 12, 70);
        System.out.println(describe(weights, 30, true));
        System.out.println(describe(weights, 10, false));
        System.out.println(describe(List.of(), 10, false));
    }

    /** Words a shipment for its label. */
    static String describe(List<Integer> weights, int limit, boolean express) {
        StringBuilder label = new StringBuilder();
        if (!weights.isEmpty()) {
            // Work out the postage
            int postage = 0;
            for (int weight : weights) {
                if (weight > limit) {
                    if (express) {
                        postage += 3 * weight;
                    } else {
                        postage += 2 * weight;
                    }
                } else if (weight > 0) {
                    postage += 5;
                }
            }
            label.append("postage ").append(postage).append('\n');

            // Find the heaviest parcel
            int heaviest = 0;
            for (int weight : weights) {
                if (weight > heaviest) {
                    if (express || weight <= 2 * limit) {
                        heaviest = weight;
                    }
                }
            }
            label.append("heaviest ").append(heaviest).append('\n');

            // List the pairs that fit one box
            for (int i = 0; i < weights.size(); i++) {
                for (int j = 0; j < i; j++) {
                    if (weights.get(i) + weights.get(j) <= limit) {
                        label.append(j).append(" goes with ").append(i).append('\n');
                    }
                }
            }
            return label.toString();
        }
        return "nothing to send";
    }
}
