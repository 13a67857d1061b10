import java.util.*;
public class CaptureTernaryMap {
    static void a(Map<String, ? extends Long> m) { m.forEach((k, v) -> {
// <<<
        p(k); p(k.isEmpty() ? 0 : v);
// >>>
        }); }
    public static void main(String[] args) throws Exception { Map<String, Long> m = new HashMap<>(); m.put("a", null); try { a(m); } catch (NullPointerException e) { p("npe"); } }
    static void p(Object o) { System.out.println(o); }
}
