import java.util.*;
import java.util.function.*;
public class RemovalOfAParameter {
    static void f(@SuppressWarnings("removal") ThreadDeath d) {
// <<<
        p(d);
        p(1);
// >>>
            }
    public static void main(String[] args) throws Exception {
        f(null);
    }
    static void p(Object o) { System.out.println(o); }
}
