public class LossyConstantOut {
    static void a() { short s = 1;
// <<<
        final int step = 2; p(s);
// >>>
        s += step; p(s); }
    public static void main(String[] args) throws Exception { a(); }
    static void p(Object o) { System.out.println(o); }
}
