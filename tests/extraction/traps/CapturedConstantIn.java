public class CapturedConstantIn {
    public static void main(String[] args) throws Exception {
        final int k = 7;
        // <<<
        class L {
            L() { System.out.println(k); }
        }
        L.class.getDeclaredConstructor().newInstance();
        // >>>
    }
}
