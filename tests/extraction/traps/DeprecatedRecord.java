import java.util.*;
public class DeprecatedRecord {
    record R(int a) {}
    @SuppressWarnings("deprecation")
    static void a(int k) {
// <<<
        Observable l = new Observable(); int n = l.countObservers() + k; p(n);
// >>>
        p(l.hasChanged()); p(n); }
    public static void main(String[] args) throws Exception { a(1); }
    static void p(Object o) { System.out.println(o); }
}
