import java.util.*;
import java.util.function.*;
public class LambdaAsKey {
    static Map<Runnable, Integer> m = new HashMap<>();
    static void a() {
// <<<
        p(1);
        m.merge(() -> p(1), 1, Integer::sum);
// >>>
            }
    static void b() {
        p(1);
        m.merge(() -> p(1), 1, Integer::sum);
    }
    public static void main(String[] args) throws Exception {
        a();
        b();
        p(m.size());
    }
    static void p(Object o) { System.out.println(o); }
}
// +++
