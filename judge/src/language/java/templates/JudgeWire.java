import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;

/** Reads the judge's tokens into a solution's own types, and writes its values as JSON. */
final class JudgeWire {
    private final InputStream input = new FileInputStream(FileDescriptor.in);
    private final byte[] buffer = new byte[1 << 16];
    private int position;
    private int filled;

    private final Map<String, Shape> shapes = new HashMap<>();
    /** The nodes that were read for this call. */
    private final List<Object> pool = new ArrayList<>();
    private Map<Object, Integer> origins = new IdentityHashMap<>();

    /** Each of the nodes is CLASS:LINKS:LIST, and semicolons part them. */
    JudgeWire(String nodes, Class<?> owner) {
        String name = owner.getName();
        for (String node : nodes.isEmpty() ? new String[0] : nodes.split(";")) {
            String[] fields = node.split(":", -1);
            shapes.put(fields[0], new Shape(name.substring(0, name.lastIndexOf('.') + 1) + fields[0], fields));
        }
    }

    static String[] list(String text) {
        return text.isEmpty() ? new String[0] : text.split(",");
    }

    private static Class<?> raw(Type type) {
        if (type instanceof ParameterizedType) return raw(((ParameterizedType) type).getRawType());
        if (type instanceof GenericArrayType) return Array.newInstance(raw(element(type)), 0).getClass();
        return type instanceof Class ? (Class<?>) type : Object.class;
    }

    /** What an array or a list holds, and null for any other type. */
    private static Type element(Type type) {
        if (type instanceof GenericArrayType) return ((GenericArrayType) type).getGenericComponentType();
        if (type instanceof ParameterizedType) {
            Type held = ((ParameterizedType) type).getActualTypeArguments()[0];
            return held instanceof WildcardType ? ((WildcardType) held).getUpperBounds()[0] : held;
        }
        return type instanceof Class ? ((Class<?>) type).getComponentType() : null;
    }

    static boolean fits(String kind, Type type) {
        if (kind.endsWith("[]")) {
            return element(type) != null && fits(kind.substring(0, kind.length() - 2), element(type));
        }
        Class<?> raw = raw(type);
        switch (kind) {
            case "int": return raw == int.class || raw == Integer.class;
            case "long": return raw == long.class || raw == Long.class;
            case "double": return raw == double.class || raw == Double.class || raw == float.class || raw == Float.class;
            case "bool": return raw == boolean.class || raw == Boolean.class;
            case "char": return raw == char.class || raw == Character.class;
            case "string": return raw == String.class;
            case "any": return true;
            default: return raw.getSimpleName().equals(kind);
        }
    }

    /** A solution's own node class may be nested, or in a package. */
    void learnNodeClass(Type type) {
        Shape shape = shapes.get(raw(type).getSimpleName());
        if (shape != null) {
            shape.className = raw(type).getName();
        } else if (element(type) != null) {
            learnNodeClass(element(type));
        }
    }

    /** Whether the judge has sent another call. */
    boolean startCall() throws IOException {
        if (!pool.isEmpty()) {
            pool.clear();
            origins = new IdentityHashMap<>();
        }
        return hasMore();
    }

    private boolean hasMore() throws IOException {
        if (position == filled) {
            position = 0;
            filled = Math.max(0, input.read(buffer));
        }
        return position < filled;
    }

    private byte next() throws IOException {
        if (!hasMore()) throw JudgeDriver.giveUp("the input ends inside a call");
        return buffer[position++];
    }

    long integer() throws IOException {
        long magnitude = 0;
        boolean isNegative = false;
        for (byte letter = next(); letter != '\n'; letter = next()) {
            isNegative |= letter == '-';
            magnitude = letter < '0' ? magnitude : magnitude * 10 + (letter - '0');
        }
        return isNegative ? -magnitude : magnitude;
    }

    private double fraction() throws IOException {
        StringBuilder text = new StringBuilder();
        for (byte letter = next(); letter != '\n'; letter = next()) {
            text.append((char) letter);
        }
        return Double.parseDouble(text.toString());
    }

    private String text() throws IOException {
        byte[] bytes = new byte[(int) integer()];
        for (int index = 0; index < bytes.length; index++) {
            bytes[index] = next();
        }
        next();
        return new String(bytes, StandardCharsets.UTF_8);
    }

    Object read(String kind, Type type) throws IOException, ReflectiveOperationException {
        switch (kind) {
            case "int":
                long value = integer();
                if (value != (int) value) throw JudgeDriver.giveUp("the case has " + value + ", which no int holds");
                return (int) value;
            case "long": return integer();
            case "double":
                if (type == float.class || type == Float.class) return (float) fraction();
                return fraction();
            case "bool": return integer() == 1;
            case "char":
                String letter = text();
                if (letter.length() != 1) throw JudgeDriver.giveUp("the case has a string that is not one char");
                return letter.charAt(0);
            case "string":
            case "any": return text();
            default: return kind.endsWith("[]") ? readArray(kind, type) : readNode(shapes.get(kind));
        }
    }

    private Object readArray(String kind, Type type) throws IOException, ReflectiveOperationException {
        String held = kind.substring(0, kind.length() - 2);
        Type element = element(type);
        int length = (int) integer();
        if (raw(type).isArray()) {
            Object array = Array.newInstance(raw(element), length);
            for (int index = 0; index < length; index++) {
                Object value = read(held, element);
                // Reflection is a native call, which is slow for the commonest large input.
                if (array instanceof int[]) ((int[]) array)[index] = (Integer) value;
                else Array.set(array, index, value);
            }
            return array;
        }
        List<Object> list = newList(type);
        while (length-- > 0) list.add(read(held, element));
        return list;
    }

    private static List<Object> newList(Type type) {
        return raw(type) == LinkedList.class ? new LinkedList<Object>() : new ArrayList<Object>();
    }

    private Object readNode(Shape shape) throws IOException, ReflectiveOperationException {
        int first = pool.size();
        for (long left = integer(); left > 0; left--) {
            Object node = shape.allocate();
            origins.put(node, pool.size());
            pool.add(node);
        }
        for (Object node : pool.subList(first, pool.size())) {
            shape.value.set(node, (int) integer());
            for (Field link : shape.links) link.set(node, pooled());
            if (shape.list != null) {
                List<Object> nodes = newList(shape.list.getType());
                for (long left = integer(); left > 0; left--) nodes.add(pooled());
                shape.list.set(node, nodes);
            }
        }
        return pooled();
    }

    private Object pooled() throws IOException {
        int index = (int) integer();
        return index < 0 ? null : pool.get(index);
    }

    void write(Object value, StringBuilder json) throws ReflectiveOperationException {
        if (value == null || value instanceof Number || value instanceof Boolean) {
            json.append(value);
        } else if (value instanceof Iterable) {
            int count = 0;
            json.append('[');
            for (Object element : (Iterable<?>) value) write(element, json.append(count++ > 0 ? "," : ""));
            json.append(']');
        } else if (value.getClass().isArray()) {
            json.append('[');
            for (int index = 0, length = Array.getLength(value); index < length; index++) {
                write(Array.get(value, index), json.append(index > 0 ? "," : ""));
            }
            json.append(']');
        } else {
            for (Class<?> type = value.getClass(); type != null; type = type.getSuperclass()) {
                Shape shape = shapes.get(type.getSimpleName());
                if (shape != null) {
                    writeNode(value, shape.bind(type), json);
                    return;
                }
            }
            writeText(value.toString(), json);
        }
    }

    private static void writeText(String text, StringBuilder json) {
        json.append('"');
        for (char letter : text.toCharArray()) {
            int named = letter < ' ' ? "\b\t\n\f\r".indexOf(letter) : -1;
            if (named >= 0) json.append('\\').append("btnfr".charAt(named));
            else if (letter < ' ') json.append(letter < 16 ? "\\u000" : "\\u00").append(Integer.toHexString(letter));
            else json.append(letter == '"' || letter == '\\' ? "\\" : "").append(letter);
        }
        json.append('"');
    }

    /** Breadth first, so that neither depth nor a cycle matters. */
    private void writeNode(Object root, Shape shape, StringBuilder json) throws ReflectiveOperationException {
        List<Object> order = new ArrayList<>();
        Map<Object, Integer> rows = new IdentityHashMap<>();
        row(root, order, rows);
        json.append("{\"nodes\":[");
        for (int index = 0; index < order.size(); index++) {
            Object node = order.get(index);
            json.append(index > 0 ? ",[" : "[").append(origins.getOrDefault(node, -1));
            json.append(',').append(shape.value.get(node));
            for (Field link : shape.links) json.append(',').append(row(link.get(node), order, rows));
            if (shape.list != null) {
                List<Integer> targets = new ArrayList<>();
                Iterable<?> nodes = (Iterable<?>) shape.list.get(node);
                for (Object target : nodes == null ? new ArrayList<>() : nodes) targets.add(row(target, order, rows));
                write(targets, json.append(','));
            }
            json.append(']');
        }
        json.append("]}");
    }

    private static int row(Object node, List<Object> order, Map<Object, Integer> rows) {
        if (node == null) return -1;
        if (rows.putIfAbsent(node, order.size()) == null) order.add(node);
        return rows.get(node);
    }

    /** The fields of a node class. */
    private static final class Shape {
        private final String[] names;
        private String className;
        private Class<?> type;
        private Constructor<?> constructor;
        private Object[] blanks;
        private Field value;
        private Field[] links;
        private Field list;

        Shape(String className, String[] names) {
            this.className = className;
            this.names = names;
        }

        Shape bind(Class<?> found) {
            if (type == found) return this;
            type = found;
            value = field("val");
            String[] linkNames = list(names[1]);
            links = new Field[linkNames.length];
            for (int index = 0; index < links.length; index++) links[index] = field(linkNames[index]);
            list = names[2].isEmpty() ? null : field(names[2]);
            return this;
        }

        private Field field(String name) {
            for (Class<?> each = type; each != null; each = each.getSuperclass()) {
                for (Field field : each.getDeclaredFields()) {
                    if (field.getName().equals(name) && !Modifier.isStatic(field.getModifiers())) {
                        field.setAccessible(true);
                        return field;
                    }
                }
            }
            throw JudgeDriver.giveUp(names[0] + " has no field `" + name + "`; name it as the site does, or remove the class");
        }

        /** Calls the constructor that asks for least, since the fields are set afterwards. */
        Object allocate() throws ReflectiveOperationException {
            if (constructor == null) {
                for (Constructor<?> each : bind(Class.forName(className)).type.getDeclaredConstructors()) {
                    if (constructor == null || cost(each) < cost(constructor)) constructor = each;
                }
                constructor.setAccessible(true);
                Class<?>[] parameters = constructor.getParameterTypes();
                blanks = new Object[parameters.length];
                for (int index = 0; index < blanks.length; index++) {
                    boolean isOuter = parameters[index] == type.getDeclaringClass();
                    blanks[index] = isOuter ? JudgeDriver.instance(parameters[index]) : blank(parameters[index]);
                }
            }
            return constructor.newInstance(blanks);
        }

        /** One that takes an object, such as an array to build a whole list from, may read it. */
        private static int cost(Constructor<?> constructor) {
            int cost = 0;
            for (Class<?> parameter : constructor.getParameterTypes()) {
                cost += parameter.isPrimitive() || parameter == constructor.getDeclaringClass() ? 1 : 10;
            }
            return cost;
        }

        private static Object blank(Class<?> parameter) {
            return parameter == List.class ? new ArrayList<>() : Array.get(Array.newInstance(parameter, 1), 0);
        }
    }
}
