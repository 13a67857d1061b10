public class DeprecatedHostOverride {
    @Deprecated static void a() {
// <<<
        DeprecatedHostOverrideLibrary l = new DeprecatedHostOverrideLibrary() { @Override void f() { p(1); } }; p(l != null);
// >>>
        }
    public static void main(String[] args) throws Exception { a(); }
    static void p(Object o) { System.out.println(o); }
}
