class HouseStyle
{
  void print( int[] counts, boolean isQuiet )
  {
    if( isQuiet ) return;
    if( counts != null && counts.length > 0 )
    {
      for( int count : counts )
      {
        System.out.println( count );
        System.out.flush();
      }
    }
  }
}
