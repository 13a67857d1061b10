public class RecordInAnonymousClass {
    record Point(int x) {}
    public static void main(String[] args) {
        new Object() {
            void run(int n) {
                // <<<
                int a = n + 1;
                int b = n * 2;
                // >>>
                System.out.println(a + b);
            }
        }.run(3);
    }
}
