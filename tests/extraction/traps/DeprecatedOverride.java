public class DeprecatedOverride {
    @SuppressWarnings("deprecation")
    static void a() {
// <<<
        DeprecatedOverrideLibrary l = new DeprecatedOverrideLibrary() { @Override void f() { p(1); } }; p(l != null);
// >>>
        }
    public static void main(String[] args) throws Exception { a(); }
    static void p(Object o) { System.out.println(o); }
}
