class Nested {
    void three(String name, boolean isNew, boolean isForced) {
        if (name != null) {
            if (isNew || isForced) {
                if (!name.isEmpty()) {
                    System.out.println(name); // for the record
                }
            }
        }
    }

    void commented(Object value) {
        if (value instanceof String text) {
            // Blank text is noise.
            if (!text.isBlank()) System.out.println(text);
        }
    }

    void wrapped(String name, boolean isNew) {
        if (isNew) {
            System.out.println("new");
        } else if (name.startsWith("a rather long prefix to look for")) {
            if (name.endsWith("and a rather long suffix as well")) {
                System.out.println(name);
            }
        }
    }
}
