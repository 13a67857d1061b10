package shop;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

public class Orders {
    private final Map<Integer, List<String>> orders = new HashMap<>();
    private final Map<Integer, String> customers = new HashMap<>();
    private final List<String> outbox = new ArrayList<>();
    private int mailsSent;
    private int nextId = 1;

    public int open(String customer) {
        if (customer == null || customer.isBlank()) {
            throw new IllegalArgumentException("An order needs a customer");
        }
        int id = nextId++;
        orders.put(id, new ArrayList<>());
        customers.put(id, customer);
        return id;
    }

    public void add(int id, String item) {
        itemsOf(id).add(item);
    }

    public boolean remove(int id, String item) {
        return itemsOf(id).remove(item);
    }

    public int size(int id) {
        return itemsOf(id).size();
    }

    public boolean exists(int id) {
        return orders.containsKey(id);
    }

    public String customerOf(int id) {
        itemsOf(id);
        return customers.get(id);
    }

    public List<Integer> ordersOf(String customer) {
        List<Integer> found = new ArrayList<>();
        for (int id : orders.keySet()) {
            if (customers.get(id).equals(customer)) {
                found.add(id);
            }
        }
        return found;
    }

    public void merge(int id, int other) {
        itemsOf(id).addAll(itemsOf(other));
        orders.remove(other);
        customers.remove(other);
    }

    public void close(int id) {
        if (size(id) == 0) {
            throw new IllegalStateException("The order is empty");
        }
        sendReceiptMail(customerOf(id), itemsOf(id));
        orders.remove(id);
    }

    public void cancel(int id, String reason) {
        sendApologyMail(customerOf(id), reason);
        orders.remove(id);
    }

    private List<String> itemsOf(int id) {
        if (!exists(id)) {
            throw new IllegalArgumentException("No such order: " + id);
        }
        return orders.get(id);
    }

    private void sendReceiptMail(String address, List<String> lines) {
        StringBuilder body = new StringBuilder("Thank you. You have bought:");
        for (String line : lines) {
            body.append("\n- ").append(line);
        }
        if (lines.size() > 10) {
            body.append("\nDelivery is free.");
        }
        sendMail(address, "Your receipt", body.toString());
    }

    private void sendApologyMail(String address, String reason) {
        StringBuilder body = new StringBuilder("We are sorry that we cannot deliver.");
        if (reason != null && !reason.isBlank()) {
            body.append("\nThe reason: ").append(reason);
        }
        body.append("\nYou have not been charged.");
        sendMail(address, "We are sorry", body.toString());
    }

    private void sendMail(String address, String subject, String body) {
        if (!isMailAddress(address)) {
            throw new IllegalArgumentException("Cannot write to " + address);
        }
        StringBuilder mail = new StringBuilder();
        mail.append(mailHeader("To", address));
        mail.append(mailHeader("Subject", subject));
        mail.append(mailHeader("Message-ID", "<" + ++mailsSent + "@shop.example>"));
        mail.append("\r\n").append(wrapMailBody(body));
        outbox.add(mail.toString());
    }

    private boolean isMailAddress(String address) {
        int at = address.indexOf('@');
        if (at <= 0 || at != address.lastIndexOf('@')) {
            return false;
        }
        return address.indexOf('.', at) > at + 1;
    }

    private String mailHeader(String header, String text) {
        if (text.contains("\r") || text.contains("\n")) {
            throw new IllegalArgumentException("A header has one line: " + header);
        }
        return header + ": " + text + "\r\n";
    }

    private String wrapMailBody(String body) {
        StringBuilder wrapped = new StringBuilder();
        for (String line : body.split("\n")) {
            while (line.length() > 72) {
                wrapped.append(line, 0, 72).append("\r\n");
                line = line.substring(72);
            }
            wrapped.append(line).append("\r\n");
        }
        return wrapped.toString();
    }
}
