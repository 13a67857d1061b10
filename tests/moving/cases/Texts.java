package texts;

import java.util.*;
import java.util.function.*;
import java.util.regex.Pattern;

// Move to Words: split, count, BLANKS, LIMIT
class Texts
{
	public static final int LIMIT = 10;
	private static final Pattern BLANKS = Pattern.compile("\\s+");
	private static int calls;

	static <T extends CharSequence> List<String> split( final T text )
	{
		calls++;
		var words = java.util.Arrays.asList( BLANKS.split( text, LIMIT ) );
		return new ArrayList<>( words );
	}

	private int count( final String text )
	{
		return Texts.split( text ).size();
	}

	Supplier<String> describe( final String text )
	{
		final int count = this.count( text );
		return () -> count + " words";
	}
}
