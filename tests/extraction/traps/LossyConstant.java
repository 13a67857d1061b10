public class LossyConstant {
    static void a() { final int step = 2; short s = 1;
// <<<
        s += step; p(s);
// >>>
        }
    public static void main(String[] args) throws Exception { a(); }
    static void p(Object o) { System.out.println(o); }
}
