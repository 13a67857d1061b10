import java.util.*;
public class SumOfATypeParameter {
    static <Long extends Double> int m(List<Long> l) {
        int t = -1;
        p(t);
// <<<
        for (Long d : l) {
            t += d;
        }
// >>>
        return t;
    }
    public static void main(String[] args) throws Exception {
        p(m(List.of(0.5, 0.5)));
    }
    static void p(Object o) { System.out.println(o); }
}
