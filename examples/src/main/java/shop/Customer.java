package shop;

/** The company is null for a private customer. */
public record Customer(String name, String company, String street, String city, String country) {

    public boolean isDomestic() {
        return country.equals("NL");
    }
}
