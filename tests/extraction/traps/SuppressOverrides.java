public class SuppressOverrides {
    @SuppressWarnings("overrides")
    static void a() {
// <<<
        class K { @Override public boolean equals(Object x) { return true; } } p(new K().equals(1));
// >>>
        }
    public static void main(String[] args) throws Exception { a(); }
    static void p(Object o) { System.out.println(o); }
}
