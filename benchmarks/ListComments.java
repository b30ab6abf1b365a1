import com.sun.source.doctree.BlockTagTree;
import com.sun.source.doctree.DocCommentTree;
import com.sun.source.doctree.DocTree;
import com.sun.source.doctree.ParamTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.util.DocTrees;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePathScanner;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.stream.Collectors;
import javax.tools.DiagnosticCollector;
import javax.tools.ToolProvider;

/**
 * Prints what javac makes of the methods' doc comments in the files named on standard input, as rows
 * separated by tabs: "path, first line, block tags, first sentence". NUL stands for a line end.
 */
public class ListComments {
    public static void main(String[] arguments) throws IOException {
        var compiler = ToolProvider.getSystemJavaCompiler();
        var files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        var in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        var out = new PrintStream(System.out, false, StandardCharsets.UTF_8);
        for (String path : in.lines().toList()) {
            var task = (JavacTask) compiler.getTask(
                    null, files, new DiagnosticCollector<>(), null, null, files.getJavaFileObjects(path));
            var unit = task.parse().iterator().next();
            var trees = DocTrees.instance(task);
            new TreePathScanner<Void, Void>() {
                @Override
                public Void visitMethod(MethodTree method, Void nothing) {
                    DocCommentTree comment = trees.getDocCommentTree(getCurrentPath());
                    if (comment != null) {
                        long start = trees.getSourcePositions().getStartPosition(unit, method);
                        String line = String.valueOf(unit.getLineMap().getLineNumber(start));
                        out.println(String.join("\t", path, line, tags(comment), sentence(comment)));
                    }
                    return super.visitMethod(method, nothing);
                }
            }.scan(unit, null);
        }
        out.flush();
    }

    /** A tag that javac rejects is a question mark. */
    private static String tags(DocCommentTree comment) {
        return comment.getBlockTags().stream().map(tag -> switch (tag) {
            case ParamTree param -> "param:" + param.getName();
            case BlockTagTree known -> known.getTagName();
            default -> "?";
        }).collect(Collectors.joining(" "));
    }

    private static String sentence(DocCommentTree comment) {
        String markup = comment.getFirstSentence().stream().map(DocTree::toString).collect(Collectors.joining());
        return markup.replaceAll("\r\n?|\n", "\0");
    }
}
