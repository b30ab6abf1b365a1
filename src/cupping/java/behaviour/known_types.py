"""What the analysis knows of types whose source it does not see."""

import re


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Each line is a parent, then its children.
_EXCEPTIONS = """
lang.Throwable lang.Exception lang.Error
lang.Error lang.AssertionError lang.LinkageError lang.InternalError lang.OutOfMemoryError
lang.Error lang.StackOverflowError io.IOError
lang.LinkageError lang.NoClassDefFoundError lang.ExceptionInInitializerError lang.UnsatisfiedLinkError
lang.Exception lang.RuntimeException io.IOException lang.InterruptedException sql.SQLException
lang.Exception lang.ReflectiveOperationException lang.CloneNotSupportedException text.ParseException
lang.Exception net.URISyntaxException security.GeneralSecurityException
lang.Exception util.concurrent.ExecutionException util.concurrent.TimeoutException
lang.ReflectiveOperationException lang.ClassNotFoundException lang.IllegalAccessException
lang.ReflectiveOperationException lang.InstantiationException lang.NoSuchFieldException
lang.ReflectiveOperationException lang.NoSuchMethodException lang.reflect.InvocationTargetException
security.GeneralSecurityException security.NoSuchAlgorithmException security.InvalidKeyException
io.IOException io.FileNotFoundException io.EOFException io.UnsupportedEncodingException
io.IOException io.InterruptedIOException net.MalformedURLException net.UnknownHostException
io.IOException net.SocketException rmi.RemoteException nio.file.NoSuchFileException
io.InterruptedIOException net.SocketTimeoutException
lang.RuntimeException lang.IllegalArgumentException lang.IllegalStateException lang.NullPointerException
lang.RuntimeException lang.IndexOutOfBoundsException lang.UnsupportedOperationException
lang.RuntimeException lang.ArithmeticException lang.ClassCastException lang.SecurityException
lang.RuntimeException lang.NegativeArraySizeException lang.ArrayStoreException io.UncheckedIOException
lang.RuntimeException lang.IllegalMonitorStateException util.NoSuchElementException
lang.RuntimeException util.ConcurrentModificationException util.EmptyStackException
lang.RuntimeException util.MissingResourceException time.DateTimeException
lang.RuntimeException nio.BufferOverflowException nio.BufferUnderflowException
lang.RuntimeException util.concurrent.RejectedExecutionException util.concurrent.CompletionException
lang.IllegalArgumentException lang.NumberFormatException util.regex.PatternSyntaxException
lang.IllegalArgumentException security.InvalidParameterException
lang.IllegalStateException util.concurrent.CancellationException
lang.IndexOutOfBoundsException lang.ArrayIndexOutOfBoundsException lang.StringIndexOutOfBoundsException
time.DateTimeException time.format.DateTimeParseException
"""
_OTHER_CHECKED = """javax.naming.NamingException javax.xml.stream.XMLStreamException org.xml.sax.SAXException
    javax.xml.parsers.ParserConfigurationException javax.xml.transform.TransformerException"""
PARENTS = dict.fromkeys(_OTHER_CHECKED.split(), "java.lang.Exception") | {
    f"java.{child}": f"java.{parent}"
    for parent, *children in map(str.split, _EXCEPTIONS.strip().splitlines())
    for child in children
}
THROWABLE, EXCEPTION, ERROR = "java.lang.Throwable", "java.lang.Exception", "java.lang.Error"
RUNTIME = "java.lang.RuntimeException"


def _is_checked(exception: str) -> bool:
    return exception not in (RUNTIME, ERROR) and (exception == THROWABLE or _is_checked(PARENTS[exception]))


CHECKED = frozenset(name.rpartition(".")[2] for name in (*PARENTS, THROWABLE) if _is_checked(name))

PRIMITIVES = words("boolean byte char short int long float double")
BOXES = {
    **{name.title(): name for name in PRIMITIVES - {"char", "int"}},
    "Character": "char",
    "Integer": "int",
}
FLOATS = words("float double Float Double")
IMMUTABLE = PRIMITIVES | BOXES.keys() | words("String Class BigDecimal BigInteger UUID URI Duration Locale")
JAVA_LANG = (
    BOXES.keys()
    | words("Object String CharSequence StringBuilder StringBuffer Math System Class Iterable Number Enum")
    | {
        name.removeprefix("java.lang.")
        for name in (*PARENTS, THROWABLE)
        if name.rpartition(".")[0] == "java.lang"
    }
)

LISTS = words("List ArrayList LinkedList Vector Stack CopyOnWriteArrayList")
SETS = words("Set HashSet LinkedHashSet TreeSet SortedSet NavigableSet EnumSet CopyOnWriteArraySet")
QUEUES = words(
    """Queue Deque ArrayDeque LinkedList PriorityQueue BlockingQueue LinkedBlockingQueue ArrayBlockingQueue
    ConcurrentLinkedQueue ConcurrentLinkedDeque"""
)
MAPS = words(
    """Map HashMap LinkedHashMap TreeMap SortedMap NavigableMap EnumMap IdentityHashMap WeakHashMap Hashtable
    ConcurrentMap ConcurrentHashMap ConcurrentSkipListMap Properties"""
)
CONTAINERS = LISTS | SETS | QUEUES | MAPS | {"Collection"}
BUILDERS = words("StringBuilder StringBuffer BitSet")
ATOMICS = words("AtomicBoolean AtomicInteger AtomicLong AtomicReference LongAdder")
# Methods of those types that change the receiver, and no argument.
MUTATOR = re.compile(
    r"(?:add|put|remove|retain|clear|set|sort|push|pop|poll|offer|append|insert|delete|increment|decrement"
    r"|getAnd|compareAndSet|compute|merge|replace)(?:[A-Z]\w*)?"
)
# Static methods, each with the position of the argument that it changes.
CHANGES_ARGUMENT = {
    ("System", "arraycopy"): 2,
    **{("Arrays", name): 0 for name in ("fill", "sort")},
    **{("Collections", name): 0 for name in words("addAll fill reverse rotate shuffle sort swap")},
}
# Classes whose other static methods change nothing.
HARMLESS = IMMUTABLE | words("Math Objects Arrays Collections Optional List Set Map StringUtils Strings")
LOGGING = words("trace debug info warn warning error fine finer finest severe println printStackTrace")

# By convention, methods with these names change nothing. The exception is `get` on the `CONSUMED` types,
# where reading moves a position.
QUERY = re.compile(
    r"(?:get(?!And|OrCreate|Next)|is|has|can|contains|equals|compare|startsWith|endsWith|matches|exists"
    r"|indexOf|lastIndexOf|size|length|count|name|ordinal|signum|remaining|capacity|toString|hashCode"
    r"|trim|toLowerCase|toUpperCase|charAt|substring|keySet|values|entrySet|peek|\w+Value$)(?:[A-Z]\w*)?"
)
CONSUMED = re.compile(r"\w*(?:Buffer|Buf|Stream|Reader|Input|Supplier|Future)")
ANSWERS = {
    **dict.fromkeys(words("size length indexOf lastIndexOf ordinal hashCode compareTo intValue"), "int"),
    **dict.fromkeys(words("toString trim substring toLowerCase toUpperCase"), "String"),
    **dict.fromkeys(words("equals isEmpty contains startsWith endsWith"), "boolean"),
    "getClass": "Class",
    "charAt": "char",
    "doubleValue": "double",
    "floatValue": "float",
}

# Methods whose own documentation says that they can return null.
NULLABLE = {
    **dict.fromkeys(MAPS, words("put remove putIfAbsent")),
    **dict.fromkeys(QUEUES, words("poll peek pollFirst pollLast peekFirst peekLast")),
    **dict.fromkeys(("WeakReference", "SoftReference", "Reference"), words("get")),
    "BufferedReader": words("readLine"),
    "Class": words("getResource getResourceAsStream getAnnotation getSuperclass getComponentType"),
    **dict.fromkeys(("HttpSession", "ServletContext"), words("getAttribute")),
    **dict.fromkeys(("HttpServletRequest", "ServletRequest"), words("getAttribute getHeader getParameter")),
    "ClassLoader": words("getResource getResourceAsStream"),
    "File": words("getParent getParentFile list listFiles"),
}


def noun_of(type_name: str) -> str:
    """What to call a container of this type, or nothing if it is none."""
    if type_name.endswith("]"):
        return "array"
    for noun, names in (("list", LISTS), ("set", SETS), ("map", MAPS), ("collection", CONTAINERS)):
        if type_name in names:
            return noun
    return ""
