import java.util.*;
public class KeptNeighbour {
    static void run(int a) {
        // <<<
        int n = Math.abs(a);
        System.out.println("first");
        TreeSet<String> s = new TreeSet<>();
        s.add("x");
        // >>>
        System.out.println(n + " " + (s != null));
    }
    public static void main(String[] args) throws Exception { run(7); }
}
