// Kind: arbitrary cut: the tail is chopped off wherever the count passes 15, giving a -> b -> c.
// Good developer: validate() { checkName(); checkAddress(); checkPayment(); } as siblings.
class TailChain {
    static class Form { String name, street, zip, country, card, iban; int age; boolean company; }

    String validate(Form f) {
        if (f.name != null) {
            if (f.name.isEmpty() || f.name.length() > 80) {
                return "name length";
            }
            if (f.company && !f.name.contains(" ")) {
                return "company name";
            }
        }
        if (!f.company) {
            if (f.age < 18 || f.age > 130) {
                return "age";
            }
        }
        if (f.street != null) {
            if (f.zip == null || f.zip.length() != 5) {
                return "zip";
            }
            if (f.country == null || f.country.length() != 2) {
                return "country";
            }
        }
        if (f.card != null) {
            if (f.card.length() < 13 || f.card.length() > 19) {
                return "card";
            }
            if (f.iban != null && !f.company) {
                return "card and iban";
            }
        }
        if (f.iban != null) {
            if (f.iban.length() < 15 || f.iban.length() > 34) {
                return "iban";
            }
            if (f.country != null && !f.iban.startsWith(f.country)) {
                return "iban country";
            }
        }
        return null;
    }
}
