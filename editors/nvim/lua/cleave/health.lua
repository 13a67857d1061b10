-- :checkhealth cleave
local health = vim.health

local M = {}

local function check_command(program)
  if vim.fn.executable(program) == 0 then
    return health.error(('`%s` is not found'):format(program), {
      'Install Cleave as its README says, or name the command:',
      "vim.lsp.config('cleave', { cmd = { '/path/to/cleave', 'serve' } })",
    })
  end
  health.ok('command: ' .. vim.fn.exepath(program))
  local doctor = vim.system({ program, 'doctor' }, { text = true }):wait()
  local report = doctor.code == 0 and health.ok or health.warn
  report('cleave doctor\n' .. vim.trim(doctor.stdout .. doctor.stderr))
end

function M.check()
  health.start('Cleave')
  if vim.fn.has('nvim-0.11') == 0 then
    return health.error('Cleave needs Neovim 0.11 or newer')
  end
  check_command(vim.lsp.config.cleave.cmd[1])
  for name, role in pairs({ cleave = 'gives advice', jdtls = 'gives Cleave the class path' }) do
    if #vim.lsp.get_clients({ name = name }) > 0 then
      health.ok(('%s is running and %s'):format(name, role))
    else
      health.info(('%s is not running; when it is, it %s'):format(name, role))
    end
  end
end

return M
