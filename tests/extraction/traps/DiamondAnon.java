import java.util.*;
public class DiamondAnon {
    static void a() { Comparator<String> c = new Comparator<>() { public int compare(String a, String b) {
// <<<
        int x = a.length(); int y = b.length() + x;
// >>>
        return x - y; } }; p(c.compare("a", "bb")); }
    record Z() {}
    public static void main(String[] args) throws Exception { a(); }
    static void p(Object o) { System.out.println(o); }
}
