/*
 * Orders.java is part of the shop.
 */
package shop;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.logging.Logger;

// Move to OrderMailer: sendReceipt, subjectOf, mailer, sent, PREFIX
public class Orders {

    private static final Logger LOG = Logger.getLogger(Orders.class.getName());

    /** Starts each subject. */
    private static final String PREFIX = "Order ";

    private final Map<Integer, String> customers;
    private final Appendable mailer;
    private final List<Integer> sent = new ArrayList<>(); // oldest first

    public Orders(Appendable mailer, Map<Integer, String> customers) {
        this.mailer = requireNonNull(mailer);
        this.customers = customers;
    }

    public Orders(Map<Integer, String> customers) {
        this(System.out, customers);
    }

    /** Sends a mail under the subject of {@link #subjectOf}. */
    @Transactional(PREFIX)
    public void sendReceipt(@Transactional("") int order) throws IOException {
        LOG.fine("sending");
        mailer.append(subjectOf(order, Tone.WARM));
        sent.add(order);
    }

    // ---- Helpers ----

    /** See {@link #cancel}. */
    private String subjectOf(int order,
                             Tone tone) {
        return PREFIX + order + tone.mark + this.customers.get(order);
    }

    public String cancel(int order) {
        LOG.fine("cancelling");
        return subjectOf(order, Tone.COLD) + customers.remove(order);
    }

    private enum Tone {
        WARM("!"), COLD(".");

        private final String mark;

        Tone(String mark) {
            this.mark = mark;
        }
    }

    @interface Transactional {
        String value();
    }
}
