package shop;

import java.util.List;

public class Main {
    public static void main(String[] args) {
        List<Item> items = List.of(
                new Item("Kettle", 1, 3995, 1200, true),
                new Item("Mug", 12, 650, 350, false),
                new Item("Tea", 3, 425, 100, false));
        Invoice invoice = new Invoice();
        invoice.print(new Customer("Customer 17", null, "Kade 1", "Delft", "NL"), items, System.out);
        System.out.println();
        invoice.print(new Customer("Purchasing", "Example Ltd", "2 Quay", "Cork", "IE"), items, System.out);
    }
}
