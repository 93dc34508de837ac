package caniwin;

import java.io.*;
import java.lang.reflect.*;
import java.util.*;

/**
 * The judge's driver for Java.
 *
 * <p>Arguments: the directory of the solution's classes, a regex for the method's name, and the
 * qualifier that its class must have, which may be empty.
 */
public class CaniwinDriver {
    /** LeetCode provides JavaFX's class of this name. */
    public static class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> {
        public Pair(K key, V value) {
            super(key, value);
        }
    }

    private static final long STACK_BYTES = 256 << 20;
    /** Saved at start-up, because the solution may replace {@code System.out}. */
    private static final PrintStream OUTPUT = System.out;

    public static void main(String[] arguments) {
        Runnable task = () -> runSolution(new File(arguments[0]), arguments[1], arguments[2]);
        new Thread(null, task, "solution", STACK_BYTES).start();
    }

    private static void runSolution(File classDirectory, String namePattern, String qualifier) {
        try {
            List<Method> candidates = findCandidates(classDirectory, namePattern, qualifier);
            if (candidates.isEmpty()) {
                sendMessage("no-solution");
            } else {
                answerCases(selectSolution(candidates));
            }
        } catch (Throwable thrown) {
            Throwable error = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
            if (error instanceof OutOfMemoryError) sendMessage("out-of-memory");
            error.printStackTrace();
            System.exit(1);
        }
    }

    private static List<Method> findCandidates(File classDirectory, String namePattern, String qualifier)
            throws ClassNotFoundException {
        List<Method> candidates = new ArrayList<>();
        for (String fileName : new TreeSet<>(Arrays.asList(classDirectory.list()))) {
            if (!fileName.endsWith(".class")) continue;
            String className = fileName.substring(0, fileName.lastIndexOf('.'));
            String dottedName = ".".concat(className.replace('$', '.'));
            if (!qualifier.isEmpty() && !dottedName.endsWith(".".concat(qualifier))) continue;

            Class<?> owner = Class.forName(className, false, ClassLoader.getSystemClassLoader());
            for (Method method : owner.getDeclaredMethods()) {
                boolean isConcrete = !Modifier.isAbstract(method.getModifiers());
                if (isConcrete && method.getName().matches(namePattern) && acceptsTwoInts(method)) {
                    candidates.add(method);
                }
            }
        }
        return candidates;
    }

    private static boolean acceptsTwoInts(Method method) {
        List<Class<?>> intTypes = List.of(int.class, Integer.class, long.class, double.class);
        return method.getParameterCount() == 2 && intTypes.containsAll(List.of(method.getParameterTypes()));
    }

    /**
     * The solutions are the candidates with the shortest name, and the others are helpers. Of
     * several solutions, returns the one in the class Solution, or else the first by name.
     */
    private static Method selectSolution(List<Method> candidates) {
        int shortestLength = candidates.stream().mapToInt(method -> method.getName().length()).min().getAsInt();
        candidates.removeIf(method -> method.getName().length() > shortestLength);
        candidates.sort(Comparator.comparing(Method::getName));
        Method selected = candidates.stream()
                .filter(method -> method.getDeclaringClass().getSimpleName().equals("Solution"))
                .findFirst()
                .orElse(candidates.get(0));
        if (candidates.size() > 1) {
            String className = selected.getDeclaringClass().getSimpleName();
            sendMessage(String.format(
                    Locale.ROOT, "selected %d %s.%s", candidates.size(), className, selected.getName()));
        }
        return selected;
    }

    private static void answerCases(Method solution) throws Exception {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        // The solution must not consume the cases.
        System.setIn(InputStream.nullInputStream());
        solution.setAccessible(true);
        boolean isStatic = Modifier.isStatic(solution.getModifiers());
        sendMessage("ready");
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            String[] numbers = line.split(" ");
            Object instance = isStatic ? null : createInstance(solution.getDeclaringClass());
            Object answer = solution.invoke(instance, Integer.valueOf(numbers[0]), Integer.valueOf(numbers[1]));
            sendMessage(answer instanceof String ? "'" + answer + "'" : String.valueOf(answer));
        }
    }

    private static Object createInstance(Class<?> type) throws Exception {
        boolean isInnerClass = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        Class<?> outerType = type.getEnclosingClass();
        Constructor<?> constructor =
                isInnerClass ? type.getDeclaredConstructor(outerType) : type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return isInnerClass ? constructor.newInstance(createInstance(outerType)) : constructor.newInstance();
    }

    /** Uses {@code concat}, because the first use of {@code +} on strings slows down start-up. */
    private static void sendMessage(String message) {
        OUTPUT.print("\n@caniwin@ ".concat(message).concat("\n"));
        OUTPUT.flush();
    }
}
