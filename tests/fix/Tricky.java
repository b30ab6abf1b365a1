import java.io.*;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.function.*;

public class Code<K> {
    static final StringBuilder LOG = new StringBuilder();
    final int fixed;
    K kept;

    class Inner {
        public String toString() { return "inner " + fixed; }
    }

    interface Risky { void run() throws IOException; }

    static void log(Object value) { LOG.append(value).append(' '); }
    static String toString(int value) { return "static"; }
    public String toString() { return "code"; }
    static void io(int value) throws IOException { if (value == 2) throw new FileNotFoundException(); }

    Code(int value) {
        if (value > 0) {
            log("positive");
            int twice = value * 2;
            log(twice);
        }
        fixed = value;
        for (int i = 0; i < value; i++) {
            log(i + fixed);
        }
    }

    static void rethrows(int value) throws IOException {
        try {
            for (int i = 0; i < value; i++) {
                new StringReader("x").read();
                io(i);
            }
            log("done");
            if (value > 0) {
                new StringReader("y").close();
            }
        } catch (Exception e) {
            log("failed");
            throw e;
        }
    }

    @SuppressWarnings("finally")
    static int swallows(int value) {
        if (value > 0) {
            log("swallowing");
            value++;
        }
        try {
            for (int i = 0; i < value; i++) {
                new StringReader("x").read();
                io(i);
            }
        } finally {
            return value;
        }
    }

    static void inLambdas(List<Integer> values) throws Exception {
        Risky risky = () -> {
            for (int value : values) {
                new StringReader("x").read();
                log(value);
            }
            log("risky");
        };
        risky.run();
        values.forEach(value -> {
            for (int i = 0; i < 2; i++) {
                log(new StringReader("x").markSupported());
                if (i > 0) log(i);
            }
        });
        Callable<String> later = () -> {
            if (values.isEmpty()) {
                Thread.sleep(1);
                log("slept");
            }
            return "";
        };
        later.call();
    }

    static <T extends Comparable<T>, L extends List<T>, E extends Exception> T generic(L list, Supplier<E> failure)
            throws E {
        if (list.isEmpty()) {
            log("empty");
            throw failure.get();
        }
        List<T> copy = new ArrayList<>();
        for (int i = 0; i < 2; i++) {
            copy.add(null);
        }
        copy.clear();
        T best = list.get(0);
        for (T each : list) {
            if (each.compareTo(best) > 0) best = each;
        }
        return best;
    }

    void needsThis(int value) {
        if (value > 0) {
            Supplier<Object> made = Inner::new;
            log(made.get());
        }
        for (int i = 0; i < value; i++) {
            Code<K>.Inner none = null;
            log(none);
        }
        while (value > 5) {
            K none = null;
            value--;
        }
        if (value > 1 && value < 9) {
            log(toString());
            log(toString(value));
        }
        for (int i = 0; i < 1; i++) {
            log((fixed) - i);
        }
    }

    <U extends K> void bounded(U value) {
        for (int i = 0; i < 2; i++) {
            U same = value;
            if (i > 0) log(same);
        }
        if (value != null) {
            log(value);
            log(1);
        }
    }

    static String textBlock(int value) {
        String text = "";
        if (value > 0) {
            for (int i = 0; i < value; i++) {
                if (i % 2 == 0) {
                    text += """
                            deep\u0021
          shallow
                            """.replace("\n", "|");
                }
            }
        }
        while (text.length() > 90) {
            log("long");
            text = text.substring(1);
        }
        return text;
    }

    static void patterns(Object[] values, double limit) {
        for (Object value : values) {
            if (value instanceof String text) {
                if (text.isEmpty()) log("empty");
                if (text.length() > 1) log(text);
                for (char each : text.toCharArray()) log(each);
            }
        }
        if (limit > 0) {
            if (values.length > 0) log("some");
            if (values.length > 1) log("more");
        }
    }

    static int size = 7;

    static int repeats(int[] values) {
        if (values != null) {
            if (values.length > 3) return 1;
            for (int value : values) {
                if (value > 1) log(value);
            }
        }
        return -1;
    }

    static int hides(int[] values) {
        if (values != null) {
            int size = values.length;
            if (size > 3) return 1;
            for (int value : values) {
                if (value > 1) log(value);
            }
        }
        return size;
    }

    static int reuses(int[] values) {
        int i;
        int sum = 0;
        int[] copy;
        for (i = 0; i < values.length; i++) {
            sum += values[i];
        }
        log(sum);
        copy = values.clone();
        Arrays.sort(copy);
        i = copy[0];
        log(i);
        final int first = copy[0];
        int low = first - 1, high = first + 1;
        return low * high + sum;
    }

    enum Shape {
        ROUND {
            int sides(int scale) {
                int sides = 0;
                for (int i = 0; i < scale; i++) {
                    if (i > 1) sides++;
                }
                while (scale > 0) {
                    log(scale + name());
                    scale--;
                }
                return sides;
            }
        };

        abstract int sides(int scale);
    }

    record Span(int low, int high) {
        Span {
            if (low > high) {
                log("swapped");
                low = high;
            }
            for (int i = low; i < high; i++) {
                log(i);
            }
        }

        void show() {
            for (int i = 0; i < 2; i++) {
                log(low + i);
            }
            if (LOG.length() > 0) {
                log(high());
                log("shown");
            }
        }
    }

    public static void print() throws Exception { new Code<String>(2).needsThis(7); rethrows(1); try { rethrows(3); } catch (IOException e) { log(e); } log(swallows(3)); inLambdas(List.of(1, 2)); log(generic(List.of(1, 3, 2), IOException::new)); log(textBlock(3)); patterns(new Object[] {"", "ab", 1}, Double.NaN); log(repeats(null) + repeats(new int[] {2}) + hides(new int[] {2})); log(reuses(new int[] {3, 1})); log(Shape.ROUND.sides(3)); new Span(3, 1).show(); System.out.println(LOG); }
}
