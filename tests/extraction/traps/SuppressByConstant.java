public class SuppressByConstant {
    static final String K = "fallthrough";
    @SuppressWarnings(K)
    static void a(int k) {
// <<<
        switch (k) { case 1: p(1); case 2: p(2); }
// >>>
        }
    public static void main(String[] args) throws Exception { a(1); }
    static void p(Object o) { System.out.println(o); }
}
