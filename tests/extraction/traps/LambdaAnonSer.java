import java.io.*;
public class LambdaAnonSer {
    static void ser(Object o) { try { new ObjectOutputStream(new ByteArrayOutputStream()).writeObject(o); p("serialized"); } catch (IOException e) { p(e); } }
    @SuppressWarnings("serial") void a() { Runnable r = () -> {
// <<<
        Object o = new Serializable() { }; ser(o);
// >>>
        }; r.run(); }
    public static void main(String[] args) throws Exception { new LambdaAnonSer().a(); }
    static void p(Object o) { System.out.println(o); }
}
