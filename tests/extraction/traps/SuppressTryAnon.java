public class SuppressTryAnon {
    @SuppressWarnings("try") static void f() {
// <<<
        AutoCloseable c = new AutoCloseable() {
            public void close() throws Exception {
    }
        };
        p(c != null);
// >>>
    }
    public static void main(String[] args) throws Exception {
        f();
    }
    static void p(Object o) { System.out.println(o); }
}
