class Guard
{
    String describe(String name, int age)
    {
        // <<<
        if (name == null)
        {
            return null;
        }
        if (age < 0)
        {
            System.out.println("negative");
            return null;
        }
        // >>>
        return name + age;
    }
}
