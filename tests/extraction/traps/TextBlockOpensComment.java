public class TextBlockOpensComment {
    static void run() {
        String s = """
            /* not a comment
            """;
        // <<<
        System.out.println(s);
        // >>>
    }
    /* a real one */
    public static void main(String[] args) { run(); }
}
