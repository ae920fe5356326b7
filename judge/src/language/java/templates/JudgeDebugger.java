import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.PrintWriter;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/**
 * Runs a program under jdb: INPUT CLASS ARGUMENT...
 *
 * <p>With the property judge.jdb, it starts that debugger with a breakpoint in the solution. The
 * debugger then starts this class again without the property, and it runs the program.
 */
public final class JudgeDebugger {
    /** A stream closes its file when it is collected. */
    private static FileInputStream input;

    public static void main(String[] words) throws Throwable {
        String[] arguments = Arrays.copyOfRange(words, 2, words.length);
        if (System.getProperty("judge.jdb") == null) {
            redirectStdin(words[0]);
            run(load(words[1]), arguments);
        } else {
            System.exit(debug(firstMethods(words[1], arguments)));
        }
    }

    private static Class<?> load(String name) throws ClassNotFoundException {
        return Class.forName(name, false, JudgeDebugger.class.getClassLoader());
    }

    /** Unlike System.setIn, this also reaches a program that opens FileDescriptor.in. */
    private static void redirectStdin(String file) throws Exception {
        input = new FileInputStream(file);
        for (String name : new String[] {"fd", "handle"}) {
            Field field = FileDescriptor.class.getDeclaredField(name);
            field.setAccessible(true);
            field.set(FileDescriptor.in, field.get(input.getFD()));
        }
    }

    private static void run(Class<?> program, String[] arguments) throws Throwable {
        Method main;
        try {
            main = program.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException missing) {
            main = program.getDeclaredMethod("main");
        }
        main.setAccessible(true);
        Object target = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = program.getDeclaredConstructor();
            constructor.setAccessible(true);
            target = constructor.newInstance();
        }
        try {
            main.invoke(target, main.getParameterCount() == 0 ? new Object[0] : new Object[] {arguments});
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }

    /** The arguments of JudgeDriver name a function, or a class whose constructor runs first. */
    private static List<Executable> firstMethods(String program, String[] arguments) throws ClassNotFoundException {
        boolean isDriver = program.equals("JudgeDriver");
        Class<?> owner = load(isDriver ? arguments[1] : program);
        if (isDriver && arguments[0].equals("class")) {
            return Arrays.<Executable>asList(owner.getDeclaredConstructors());
        }
        String name = isDriver ? arguments[3].split(":")[0] : "main";
        List<Executable> methods = new ArrayList<>();
        for (Method method : owner.getDeclaredMethods()) {
            if (method.getName().replace("$main", "").equals(name) && !method.isSynthetic()) {
                methods.add(method);
            }
        }
        if (methods.stream().anyMatch(method -> Modifier.isPublic(method.getModifiers()))) {
            methods.removeIf(method -> !Modifier.isPublic(method.getModifiers()));
        }
        return methods;
    }

    private static int debug(List<Executable> methods) throws Exception {
        // jdb runs the commands of this file when it starts.
        try (PrintWriter commands = new PrintWriter(new File("jdb.ini"))) {
            for (Executable method : methods) {
                StringJoiner types = new StringJoiner(",", "(", ")");
                for (Class<?> type : method.getParameterTypes()) {
                    types.add(type.getTypeName());
                }
                String name = method instanceof Method ? method.getName() : "<init>";
                commands.println("stop in " + method.getDeclaringClass().getName() + "." + name + types);
            }
            commands.println("run");
        }
        Process jdb = new ProcessBuilder(
                System.getProperty("judge.jdb"),
                "-sourcepath",
                System.getProperty("judge.sources"),
                "-connect",
                "com.sun.jdi.CommandLineLaunch:main=@judge-arguments").inheritIO().start();
        Runtime.getRuntime().addShutdownHook(new Thread(jdb::destroy));
        return jdb.waitFor();
    }
}
