import java.util.*;
public class RawRecord {
    record R(int a) {}
    @SuppressWarnings("rawtypes")
    static void a(int k) {
// <<<
        List l = List.of(k); int n = l.size() + k; p(n);
// >>>
        p(l); p(n); }
    public static void main(String[] args) throws Exception { a(1); }
    static void p(Object o) { System.out.println(o); }
}
