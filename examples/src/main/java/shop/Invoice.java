package shop;

import java.io.PrintStream;
import java.util.List;
import java.util.Locale;

/** Prints the invoice for an order. */
public class Invoice {
    private static final int BULK_QUANTITY = 10;

    public void print(Customer customer, List<Item> items, PrintStream out) {
        out.println("INVOICE");

        // Compute the subtotal
        long subtotal = 0;
        for (Item item : items) {
            long amount = item.price() * item.quantity();
            if (item.onSale()) {
                amount -= amount / 5;
            } else if (item.quantity() >= BULK_QUANTITY && item.price() > 100) {
                amount -= amount / 10;
            }
            subtotal += amount;
        }

        // Format the address
        StringBuilder address = new StringBuilder(customer.name());
        if (customer.company() != null && !customer.company().isBlank()) {
            address.append('\n').append(customer.company());
        }
        address.append('\n').append(customer.street());
        address.append('\n').append(customer.city().toUpperCase(Locale.ROOT));
        if (!customer.isDomestic()) {
            address.append('\n').append(customer.country());
        }

        // Calculate shipping
        long shipping = customer.isDomestic() ? 495 : 1250;
        for (Item parcel : items) {
            int kilograms = parcel.weight() * parcel.quantity() / 1000;
            if (kilograms > 2) {
                if (customer.isDomestic()) {
                    shipping += 50L * kilograms;
                } else if (kilograms > 20) {
                    shipping += 125L * kilograms;
                } else {
                    shipping += 175L * kilograms;
                }
            }
        }

        out.println(address);
        out.println("Subtotal " + euros(subtotal));
        out.println("Shipping " + euros(shipping));
        out.println("Total    " + euros(subtotal + shipping));
    }

    private static String euros(long cents) {
        return String.format(Locale.ROOT, "%5d.%02d EUR", cents / 100, cents % 100);
    }
}
