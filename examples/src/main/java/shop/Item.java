package shop;

/** One position of an order. Prices are in cents, weights in grams. */
public record Item(String name, int quantity, long price, int weight, boolean onSale) {}
