import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Calls a function-style solution in Java or Kotlin: KIND CLASS NODES CALL...
 *
 * <p>KIND is function, function:AFTER, class, codec or codec:shared. A CALL is
 * NAME:READS:PASSES:RETURNS, with commas in its lists. The judge's tokens come on stdin, and each
 * answer goes as a line of JSON to the file that JUDGE_ANSWERS names, or else to descriptor 3.
 *
 * <p>It finds everything by reflection, so one build of it serves every solution. It has no
 * lambda, because the first one costs a JVM more time than most cases take.
 */
public final class JudgeDriver {
    /** A stress test asks for this many calls. A failed assertion then ends only its own call. */
    private static final long ENDLESS = 4294967295L;

    private final JudgeWire wire;
    private final Class<?> owner;
    private final List<Call> calls = new ArrayList<>();
    private final StringBuilder json = new StringBuilder();
    private long unreadCalls;

    private JudgeDriver(String[] words) throws ClassNotFoundException {
        owner = Class.forName(words[1]);
        wire = new JudgeWire(words[2], owner);
        for (int index = 3; index < words.length; index++) {
            calls.add(new Call(words[index].split(":", -1), index == 3 && words[0].equals("class")));
        }
    }

    public static void main(String[] words) throws Throwable {
        String channel = System.getenv("JUDGE_ANSWERS");
        try (OutputStream answers = new FileOutputStream(channel == null ? "/dev/fd/3" : channel)) {
            new JudgeDriver(words).serve(words[0].split(":"), answers);
        } catch (InvocationTargetException thrown) {
            throw withoutDriver(thrown.getCause());
        }
        // A thread that the solution left waiting must not keep the process alive.
        System.out.flush();
        Runtime.getRuntime().halt(0);
    }

    private static Throwable withoutDriver(Throwable thrown) {
        StackTraceElement[] frames = thrown.getStackTrace();
        int count = frames.length;
        while (count > 0 && frames[count - 1].getClassName().matches("JudgeDriver.*|.*\\.reflect\\..*")) {
            count--;
        }
        thrown.setStackTrace(Arrays.copyOf(frames, count));
        return thrown;
    }

    /** Ends the run with a reason that is no fault of the solution. */
    static RuntimeException giveUp(String why) {
        System.out.flush();
        System.err.println("\njudge-driver: " + why);
        Runtime.getRuntime().halt(1);
        return new IllegalStateException(why);
    }

    private void serve(String[] kind, OutputStream answers) throws IOException, ReflectiveOperationException {
        long count = wire.integer();
        for (long left = count; left > 0 && wire.startCall(); left--) {
            json.setLength(0);
            try {
                answer(kind);
            } catch (InvocationTargetException thrown) {
                Throwable cause = thrown.getCause();
                boolean isAssertion = cause instanceof AssertionError || "Failed requirement.".equals(cause.getMessage());
                if (count != ENDLESS || !isAssertion) {
                    throw thrown;
                }
                for (; unreadCalls > 0; unreadCalls--) {
                    calls.get((int) wire.integer()).read();
                }
                json.setLength(0);
                json.append("!assertion");
            }
            answers.write(json.append('\n').toString().getBytes(StandardCharsets.UTF_8));
        }
    }

    private void answer(String[] kind) throws IOException, ReflectiveOperationException {
        Call first = calls.get(0);
        Object[] values = first.read();
        if (kind[0].equals("class")) {
            unreadCalls = wire.integer();
            operate(first.invoke(null, values));
        } else if (kind[0].equals("codec")) {
            Object encoder = first.target();
            Object[] encoded = {first.invoke(encoder, values)};
            Call decode = calls.get(1);
            decode.write(decode.invoke(kind.length > 1 ? encoder : decode.target(), encoded));
        } else if (kind.length > 1) {
            json.append('[');
            first.write(first.invoke(first.target(), values));
            wire.write(values[Integer.parseInt(kind[1])], json.append(','));
            json.append(']');
        } else {
            first.write(first.invoke(first.target(), values));
        }
    }

    private void operate(Object object) throws IOException, ReflectiveOperationException {
        json.append("[null");
        while (unreadCalls > 0) {
            unreadCalls--;
            Call call = calls.get((int) wire.integer());
            json.append(',');
            call.write(call.invoke(object, call.read()));
        }
        json.append(']');
    }

    /** The class around an inner one, whose instance is a hidden first argument of its constructors. */
    private static Class<?> outer(Class<?> type) {
        return Modifier.isStatic(type.getModifiers()) ? null : type.getDeclaringClass();
    }

    static Object instance(Class<?> type) throws ReflectiveOperationException {
        int hidden = outer(type) == null ? 0 : 1;
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (constructor.getParameterCount() == hidden) {
                return construct(constructor, new Object[hidden]);
            }
        }
        throw giveUp(type.getName() + " has no constructor without parameters");
    }

    private static Object construct(Constructor<?> constructor, Object[] arguments) throws ReflectiveOperationException {
        Class<?> outer = outer(constructor.getDeclaringClass());
        if (outer != null) {
            arguments[0] = instance(outer);
        }
        constructor.setAccessible(true);
        return constructor.newInstance(arguments);
    }

    private final class Call {
        private final String[] reads;
        private final int[] passes;
        private final boolean isVoid;
        private final int hidden;
        /** What each value is read into; null for one that is not passed. */
        private final Type[] types;
        private Executable executable;

        Call(String[] fields, boolean isConstructor) {
            reads = JudgeWire.list(fields[1]);
            String[] places = JudgeWire.list(fields[2]);
            passes = new int[places.length];
            for (int index = 0; index < passes.length; index++) {
                passes[index] = Integer.parseInt(places[index]);
            }
            isVoid = fields[3].equals("void");
            hidden = isConstructor && outer(owner) != null ? 1 : 0;
            types = new Type[reads.length];
            for (Executable each : isConstructor ? owner.getDeclaredConstructors() : owner.getDeclaredMethods()) {
                // Kotlin adds its module's name to that of an internal function.
                boolean isNamed = isConstructor || each.getName().replace("$main", "").equals(fields[0]);
                if (isNamed && fits(each) && (executable == null || Modifier.isPublic(each.getModifiers()))) {
                    executable = each;
                }
            }
            if (executable == null) {
                throw giveUp(owner.getName() + " has no " + fields[0] + "(" + fields[1] + ")");
            }
            executable.setAccessible(true);
            for (int index = 0; index < passes.length; index++) {
                types[passes[index]] = parameter(executable, index);
                wire.learnNodeClass(types[passes[index]]);
            }
        }

        private Type parameter(Executable of, int index) {
            Type[] declared = of.getGenericParameterTypes();
            return declared[declared.length - passes.length + index];
        }

        private boolean fits(Executable each) {
            boolean fits = !each.isSynthetic() && each.getParameterCount() == hidden + passes.length;
            for (int index = 0; fits && index < passes.length; index++) {
                fits = JudgeWire.fits(reads[passes[index]], parameter(each, index));
            }
            return fits;
        }

        Object[] read() throws IOException, ReflectiveOperationException {
            Object[] values = new Object[reads.length];
            for (int index = 0; index < values.length; index++) {
                values[index] = wire.read(reads[index], types[index]);
            }
            return values;
        }

        Object target() throws ReflectiveOperationException {
            return Modifier.isStatic(executable.getModifiers()) ? null : instance(owner);
        }

        Object invoke(Object target, Object[] values) throws ReflectiveOperationException {
            Object[] arguments = new Object[hidden + passes.length];
            for (int index = 0; index < passes.length; index++) {
                arguments[hidden + index] = values[passes[index]];
            }
            if (executable instanceof Method) {
                return ((Method) executable).invoke(target, arguments);
            }
            return construct((Constructor<?>) executable, arguments);
        }

        void write(Object result) throws ReflectiveOperationException {
            wire.write(isVoid ? null : result, json);
        }
    }
}
