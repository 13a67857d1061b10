import java.util.*;
public class CastCapture {
    static void a(List<? extends Number> l) { l.forEach(n -> {
// <<<
        p((Number) n); p(1);
// >>>
        }); }
    public static void main(String[] args) throws Exception { a(List.of(1)); }
    static void p(Object o) { System.out.println(o); }
}
