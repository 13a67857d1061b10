class Padded
{
    void show( String first, String second )
        throws Exception
    {
        // <<<
        if ( first.isEmpty() )
        {
            return;
        }
        Thread.sleep( second.length() );
        // >>>
        System.out.println( first );
    }
}
