import java.util.*;
public class CaptureTernary {
    static void a(List<? extends Integer> l, boolean b) { l.forEach(x -> {
// <<<
        Object o = b ? x : 2.0; p(o);
// >>>
        }); }
    public static void main(String[] args) throws Exception { a(List.of(1), true); }
    static void p(Object o) { System.out.println(o); }
}
