import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/**
 * Runs javac once for each line of stdin, which holds its arguments with NUL between them.
 *
 * <p>Each reply is one line: the exit status, a space, and the messages with NUL for each line
 * break. Every run has a new compiler, so only loaded classes and machine code are shared.
 */
public final class JudgeCompiler {
    public static void main(String[] words) throws IOException {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        OutputStream replies = new FileOutputStream(FileDescriptor.out);
        String encoding = System.getProperty("stderr.encoding", Charset.defaultCharset().name());
        for (String request; (request = requests.readLine()) != null; ) {
            ByteArrayOutputStream messages = new ByteArrayOutputStream();
            PrintWriter writer = new PrintWriter(new OutputStreamWriter(messages, encoding));
            int status = com.sun.tools.javac.Main.compile(request.split("\0", -1), writer);
            writer.flush();
            String reply = status + " " + messages.toString("ISO-8859-1").replace('\n', '\0') + "\n";
            replies.write(reply.getBytes(StandardCharsets.ISO_8859_1));
        }
    }
}
