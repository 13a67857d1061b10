import java.util.*;
public class CapturedInLocalClass {
    static void a(int k) { class L { void f(List<String> l) { l.forEach(s -> {
// <<<
        p(k); p(s);
// >>>
        }); } } new L().f(List.of("a")); }
    public static void main(String[] args) throws Exception { a(1); }
    record Java16() {}
    static void p(Object o) { System.out.println(o); }
}
