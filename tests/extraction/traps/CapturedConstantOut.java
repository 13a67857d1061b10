public class CapturedConstantOut {
    public static void main(String[] args) throws Exception {
        // <<<
        System.out.println(1);
        final int k = 7;
        // >>>
        class L {
            L() { System.out.println(k); }
        }
        L.class.getDeclaredConstructor().newInstance();
    }
}
